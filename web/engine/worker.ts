import { expose, proxy } from "comlink";
import { Backend } from "./backend.ts";

expose(async (module: WebAssembly.Module) => proxy(await Backend.start(module)));
