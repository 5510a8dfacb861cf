import { expose, proxy } from "comlink";
import { Backend } from "../backend.ts";
import { createInlineCore } from "./inline-core.ts";

expose(async () => proxy(new Backend(await createInlineCore())));
