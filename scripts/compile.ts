// npm run compile -- FLAVOUR [TARGET...]: one C++ build, for a quick edit loop.
import { compile } from "./setup/cmake.ts";

const [flavour = "sanitized", ...targets] = process.argv.slice(2);
compile(flavour, ...targets);
