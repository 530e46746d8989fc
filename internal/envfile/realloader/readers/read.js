const { readFileSync } = require("node:fs");

const [count, loader] = process.argv.slice(2);
let parse, expand;
try {
  ({ parse } = require("dotenv"));
  ({ expand } = require("dotenv-expand"));
} catch {
  process.exit(3);
}

function read(_, number) {
  const parsed = parse(readFileSync(`${number}.env`));
  return loader === "node" ? parsed : expand({ parsed, processEnv: {}, ignoreProcessEnv: true }).parsed;
}

process.stdout.write(JSON.stringify(Array.from({ length: Number(count) }, read)));
