import js from "@eslint/js";
import globals from "globals";

const page = "internal/studio/page";
const message = "Text from people, files and links must stay text: use make() or textContent.";
const markup = [
  "innerHTML",
  "outerHTML",
  "insertAdjacentHTML",
  "setHTMLUnsafe",
  "parseHTMLUnsafe",
  "createContextualFragment",
  "srcdoc",
];

// An on… handler that returns false cancels its event, and a listener's value is ignored.
// So only events that cannot be cancelled may have such a handler.
const handler = "/^on(?!(message|midimessage|statechange|open|close|ended)$)[a-z]+$/";
const handlers = [
  `AssignmentExpression > Identifier.left[name=${handler}]`,
  `AssignmentExpression > MemberExpression.left > Identifier.property[name=${handler}]`,
  `AssignmentExpression > MemberExpression.left > Literal.property[value=${handler}]`,
  `CallExpression[callee.property.name="assign"] > ObjectExpression > Property[key.name=${handler}]`,
].map((selector) => ({ selector, message: "What this handler returns can cancel the event: use addEventListener." }));

// One thing a statement.
const alone = "ExpressionStatement > .expression, ForStatement > .init, ForStatement > .update";
const packed = [
  {
    selector: `:matches(AssignmentExpression, UpdateExpression):not(${alone})`,
    message: "Give this assignment a statement of its own.",
  },
  {
    selector:
      ":matches(VariableDeclarator[id.type=ArrayPattern], AssignmentExpression[left.type=ArrayPattern])" +
      " > :matches(ArrayExpression, ConditionalExpression[consequent.type=ArrayExpression])",
    message: "Give each of these values a statement of its own.",
  },
];

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  { files: ["examples/phaser/*.js"], languageOptions: { globals: { Phaser: "readonly" } } },
  {
    files: [`${page}/**/*.js`, "bench/*.js", "examples/phaser/*.js"],
    // tsc knows which of these each script has.
    languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.audioWorklet } },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "max-len": ["error", 120],
      "max-statements-per-line": "error",
      "no-else-return": ["error", { allowElseIf: false }],
      "no-nested-ternary": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-unused-expressions": "error",
      "one-var": ["error", "never"],
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-script-url": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", { name: "DOMParser", message }],
      "no-restricted-properties": [
        "error",
        ...["write", "writeln"].map((property) => ({ object: "document", property, message })),
      ],
      "no-restricted-syntax": [
        "error",
        ...markup.map((name) => ({ selector: `Identifier[name="${name}"], Literal[value="${name}"]`, message })),
        ...handlers,
        ...packed,
      ],
    },
  },
];
