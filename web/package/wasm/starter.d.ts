// The engine without the feature `full`, which only the playground uses.

export { default } from "./engine.js";
