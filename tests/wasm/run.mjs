// Runs a wasm program's `main`. A failed assertion traps, and Node then exits with an error.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(`wasm: main returned ${process.exitCode}`);
