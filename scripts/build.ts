import { buildEverything } from "./setup/products.ts";

buildEverything();
