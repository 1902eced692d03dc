// Runs the wasm32 build of print.rs: node print.mjs battle.wasm
import { readFileSync } from 'node:fs';

const report = (checksum) =>
  console.log(BigInt.asUintN(64, checksum).toString(16).padStart(16, '0'));
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {
  host: { report },
});
instance.exports.main(0, 0);
