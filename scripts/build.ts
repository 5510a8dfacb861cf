import { buildEverything } from "./setup/products.ts";

await buildEverything();
