// What the scripts in assets/web share through `window.Paretoscope`. A script that adds a name to it
// declares that name here. `Plotly` is declared by @types/plotly.js.

interface Window {
  Paretoscope: Paretoscope.Shared;
}

declare namespace Paretoscope {
  // The records of ui/frame.py and ui/settings.py, as JSON. Every text in a frame is markup.

  interface Label {
    x: number;
    y: number;
    text: string;
    colour: string;
    side: "right" | "left" | "above" | "below";
  }

  interface Figure {
    kind: "figure";
    title: string;
    data: Plotly.Data[];
    layout: Partial<Plotly.Layout>;
    labels: Label[];
    label_margin: number;
    caption: string;
    click: string;
    handles: string;
    brush: Brush | null;
  }

  type Brush = { key: string; axes: [string, number, number][] };

  interface Table {
    kind: "table";
    title: string;
    header: string[];
    rows: string[][];
    caption: string;
  }

  interface Frame {
    panels: Record<string, Figure | Table>;
    headline: string;
    readouts: { label: string; value: string; detail: string; colour: string }[];
    buttons: { label: string; changes: Values | null; use: string; is_main: boolean }[];
    notes: string[];
    warning: string;
    grid: string[];
    columns: number[];
    rows: number[];
    follow: Record<string, number | string>;
    stops: Record<string, number[]>;
  }

  interface Setting {
    kind: string;
    key: string;
    label: string;
    help: string;
    when: Record<string, unknown[]>;
    clears: string[];
    aside: boolean;
  }

  interface Slider extends Setting {
    stops: number[];
    plays: [number, number] | null;
  }

  type Values = Record<string, unknown>;
  type Colours = Record<string, string>;
  type Attributes = Record<string, string | number>;
  type Format = "png" | "svg";
  type Font = { family: string; size: number };
  type Look = { ink: string; muted: string; grid: string; paper: string; scale: number; markerScale?: number; font: Font };
  type Axis = { start: number; end: number; toPixel(value: number): number; toValue(pixel: number): number };
  type Strip = { frames: Map<number, Frame>; requests: number; slowReplies: number };

  interface Control {
    box: HTMLDivElement;
    show(value: unknown, followed: boolean, stops?: number[]): void;
  }

  /** Where a view's frames come from. */
  interface Source {
    change(changes: Values, held: boolean): void;
    release(): void;
    sliderChanged(): void;
  }

  /** How a figure reports what the user does. */
  interface User {
    change(changes: Values, held: boolean): void;
    release(): void;
    saveFigure(name: string, format: Format): Promise<void>;
    zoom(name: string, numbers: number[] | null): void;
    value(key: string): unknown;
    darkColours: Colours;
  }

  interface Panel<Content> {
    box: HTMLElement;
    update(content: Content, look: Look): void;
    paint(): void;
    remove(): void;
  }

  interface Guide {
    readonly isTour: boolean;
    hides(key: string): boolean;
    refresh(): void;
    step(by: number): void;
    open(index: number): void;
  }

  interface Lecture {
    refresh(): void;
    toggle(): void;
    stop(): void;
  }

  interface View {
    root: HTMLDivElement;
    source: Source;
    user: User;
    guide: Guide;
    lecture: Lecture;
    values: Values;
    frame?: Frame;
    controls: (Control & { spec: Setting })[];
    panels: Map<string, Panel<Figure> | Panel<Table>>;
    removed: AbortController;
    isHeld: boolean;
    readonly sliders: Slider[];
    readonly slider: Slider | undefined;
    readonly mainSlider: Slider | undefined;
    action(text: string, help: string, act: () => void): HTMLButtonElement;
    share(text: string, act: () => void): HTMLButtonElement;
    declare(specs: Setting[], look: { answerFirst: boolean; height: number | null }): void;
    change(changes: Values, held: boolean): void;
    adopt(values: Values): void;
    showFrame(frame: Frame, drawnFor: Values, remarks?: string[]): void;
    showProgress(share: number | null): void;
    reset(): void;
    repaint(): void;
    isDark(): boolean;
    look(): Look;
  }

  interface Strips {
    setToken(token: string): void;
    frame(slider: Slider, values: Values): Frame | undefined;
    wanted(slider: Slider, values: Values, direction?: number): { strip: Strip; key: string; stops: number[] } | null;
    store(strip: Strip, reply: { frames: [number, Frame][]; slow: boolean }, request: { counts: boolean }): void;
  }

  /** How a component's script reaches Streamlit. See mount.js. */
  interface Host {
    send(request: object): void;
    sendOnce(request: object): void;
    load(url: string): Promise<unknown>;
  }

  // The records of ui/shell/keeping.py, and the one in the browser's storage.

  type Parts = Record<string, object | null>;
  type ServedFile = { name: string; digest: string; start: string };
  type Stored = { version?: number; parts: Parts; earlier?: Parts; served?: ServedFile };

  interface Description {
    visit: string;
    serial: number;
    ticket: string | null;
    problem: string;
    version: number;
    parts: Parts;
    refusal: string;
    losses: number;
    loss: string[];
  }

  interface WorkReply {
    work: Description;
    isWaiting: boolean;
    later: string[];
    served: ServedFile | null;
    contents?: Record<string, string>;
    refused?: { id: string; text: string };
    download?: { id: string; name: string; text: string };
  }

  interface Shared {
    // text.js
    element<Tag extends keyof HTMLElementTagNameMap>(
      tag: Tag, className: string, parent: ParentNode | null, attributes?: Attributes): HTMLElementTagNameMap[Tag];
    place: { get(key: string): unknown; set(key: string, value: unknown): void; clear(): void };
    parse(markup: string): DocumentFragment;
    plainText(markup: string): string;
    write<Target extends Element>(target: Target, markup: string): Target;
    escape(text: string): string;
    download(name: string, blob: Blob): string;
    darken<Content>(frame: Content, darkColours: Colours): Content;
    // controls.js
    buildControl(spec: Setting, user: {
      change(value: unknown, held: boolean): void; release(): void; activate(): void; darkColours: Colours;
    }): Control | null;
    // plotly_internals.js
    plotlyInternals: {
      geometry(plot: HTMLElement): {
        width: number;
        height: number;
        area: { left: number; top: number; bottomMargin: number; width: number; height: number };
        x?: Axis;
        y?: Axis;
      };
      camera(plot: HTMLElement): Plotly.Camera;
      freeCamera(plot: HTMLElement): void;
      topLayer(plot: HTMLElement): SVGGElement | null;
      svgOf(plot: HTMLElement): string;
      moveTraces(plot: HTMLElement, data: Plotly.Data[], changed: number[]): boolean;
    };
    // labels.js
    drawLabels(plot: HTMLElement, labels: Label[], font: Font, paper: string): void;
    // handles.js
    Handles: new (frame: HTMLElement, plot: HTMLElement, user: User) => { show(key: string): void };
    // brush.js
    listenForBrush(plot: HTMLElement, user: User, brushOf: () => Brush | null | undefined): void;
    // chart.js
    legendMark(trace: Plotly.Data): { glyph: string; colour: string | undefined };
    drawStill(box: HTMLElement, figure: Figure, look: Look, width: number, height: number): Promise<void>;
    FigurePanel: new (box: HTMLElement, user: User) => Panel<Figure>;
    TablePanel: new (box: HTMLElement) => Panel<Table>;
    // slide.js
    addSvg<Tag extends keyof SVGElementTagNameMap>(parent: Element, tag: Tag, attributes: Attributes): SVGElementTagNameMap[Tag];
    settingsForSlide(controls: View["controls"]): string[];
    saveSlide(content: { title: string; words: string[]; formula?: string; frame: Frame }, name: string, format: Format): Promise<void>;
    // slide_formula.js
    formulaForSlide(mathml: string, width: number, size: number): { height: number; draw(parent: Element, x: number, y: number): void };
    // lecture.js
    isPresenting(): boolean;
    present(on: boolean): void;
    Lecture: new (view: View, hasWholePage: boolean) => Lecture;
    // guide.js
    Guide: new (view: View, side: HTMLElement, dock: HTMLElement) => Guide;
    // view.js
    View: new (parent: HTMLElement, source: Source, darkColours: Colours) => View;
    // In the app only: streamlit_internals.js, storage.js, work.js, ahead.js and link.js
    streamlitInternals: { isRunning(): boolean; isConnected(): boolean };
    storage: {
      digestsIn(parts: unknown): string[];
      read(): Promise<Stored>;
      /** Add to `contents` the stored files that `parts` name. */
      fill(contents: Map<string, string>, parts: Parts): Promise<void>;
      /** Store what `change` makes of the record, and resolve to whether that differs. */
      update(contents: Map<string, string>, change: (record: Stored) => void): Promise<boolean>;
    };
    describeWork(description: Description): void;
    lastAddress?: URL;
    Strips: new () => Strips;
    receivers: Record<string, (parent: HTMLElement, reply: any, host: Host) => void>;
    // In an exported page only: standalone.js
    recordings: Record<string, unknown>;
  }
}
