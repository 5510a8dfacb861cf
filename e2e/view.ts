// Runs `proflens view` for a test.
import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export async function startView(command: string, args: string[], options: SpawnOptions) {
  const child = spawn(command, ["view", ...args], { ...options, stdio: "pipe" });
  const [address] = await once(createInterface(child.stdout), "line");
  return { address: address as string, stop: () => void child.kill() };
}
