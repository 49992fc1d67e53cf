// Run from the project's root, which these paths are relative to.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["cli/html/page/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // These pass functions to the browser, which use its globals.
  { files: ["test/cli/html/*.mjs", "bench/*.mjs"], languageOptions: { globals: globals.browser } },
];
