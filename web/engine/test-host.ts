// For tests: the real module, behind a message channel in place of a worker.
import { readFileSync } from "node:fs";
import { expose, proxy } from "comlink";
import { onTestFinished } from "vitest";
import { Backend } from "./backend.ts";
import { Engine } from "./engine.ts";
import { WorkerLink } from "./worker-link.ts";

const compiled = WebAssembly.compile(readFileSync("build/wasm/core.wasm"));

export function testEngine(compile = () => compiled) {
  /** Those that have not been ended. */
  const workers = new Set<MessagePort>();
  const pending: number[] = [];
  function connect(module: Promise<WebAssembly.Module>) {
    const { port1: port, port2 } = new MessageChannel();
    expose(async (received: WebAssembly.Module) => proxy(await Backend.start(received)), port2);
    workers.add(port);
    return WorkerLink.to(Object.assign(port, { terminate: () => workers.delete(port) }), module);
  }
  const engine = new Engine({
    host: { compile, connect },
    onPending: (calls) => pending.push(calls),
  });
  onTestFinished(() => engine.close());
  return { engine, workers, pending };
}
