import { expose, proxy } from "comlink";
import createCore from "#core";
import { Backend } from "../backend.ts";

// Exposed before the module has loaded, because a message that finds no listener is lost.
expose(async () => proxy(new Backend(await createCore())));
