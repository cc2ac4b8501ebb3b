import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    // Node 18 runs all of this, so newer syntax is an error.
    languageOptions: { ecmaVersion: 2023, globals: globals.nodeBuiltin },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: ["src/frontends/console/page/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // The server copies these into one document, where they share a scope.
    files: ["src/frontends/mcp_server/pages/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
];
