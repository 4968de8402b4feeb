// Paths here are relative to the top of the checkout, where `npm run check` starts ESLint.
import { readFileSync } from "node:fs";
import js from "@eslint/js";

// The scripts that predate these checks are listed once, under "exclude" in tsconfig.json.
const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: exclude.map((path) => path.replace("../../", "")) },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
  {
    rules: {
      // tsc reports unknown names, and it knows the browser's globals and those in globals.d.ts.
      "no-undef": "off",
      // All scripts share one scope, so each wraps its code in a function.
      "no-implicit-globals": ["error", { lexicalBindings: true }],
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
