// .ci/run finds these two packages through NODE_PATH, which only `require` reads.
const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["crates/views/assets/*.js"], languageOptions: { globals: globals.browser } },
  // A test runs in Node, and hands some of its functions to the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
