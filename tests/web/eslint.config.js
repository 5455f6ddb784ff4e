import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.node } } },
  { files: ["**/lettercrush"], languageOptions: { globals: { Game: false, GameState: false, TST: false } } },
];
