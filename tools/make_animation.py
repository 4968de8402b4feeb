"""Film the README's picture, a drag of t on the start page: python -m tools.make_animation."""

import io

from PIL import Image

from tools.browser import ROOT, chromium, point_at, serve, settle

PICTURE = ROOT / "docs" / "paretoscope.gif"
_SHARES = [0.01, 0.08, 0.15, 0.23, 0.3, 0.38, 0.46, 0.54, 0.62, 0.72, 0.82, 0.91]


def main() -> None:
    stills = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1180, "height": 720})
        page.goto(server.url)
        settle(page)
        page.add_style_tag(content=".ps-actions, .ps-tools { display: none !important }")
        page.wait_for_selector(".ps-live[data-ahead=done]", timeout=90_000)
        place = point_at(page, "t", _SHARES[0])
        page.mouse.down()
        for share in _SHARES:
            page.mouse.move(*place(share))
            page.wait_for_timeout(300)
            stills.append(Image.open(io.BytesIO(page.locator(".ps-live").screenshot())))
    palette = stills[0].convert("RGB").quantize(96)
    frames = [
        still.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE) for still in stills
    ]
    frames += frames[-2:0:-1]
    frames[0].save(PICTURE, save_all=True, append_images=frames[1:], duration=260, loop=0)
    print(PICTURE.relative_to(ROOT))


if __name__ == "__main__":
    main()
