import js from "@eslint/js";
import globals from "globals";

const page = "internal/studio/page";
const message = "Text from people, files and links must stay text: use make() or textContent.";
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "parseHTMLUnsafe", "createContextualFragment", "srcdoc"];

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  {
    files: [`${page}/**/*.js`, "bench/*.js"],
    // tsc knows which of these each script has.
    languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.audioWorklet } },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-script-url": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", { name: "DOMParser", message }],
      "no-restricted-properties": ["error", ...["write", "writeln"].map((property) => ({ object: "document", property, message }))],
      "no-restricted-syntax": ["error", ...markup.map((name) => ({ selector: `Identifier[name="${name}"], Literal[value="${name}"]`, message }))],
    },
  },
];
