const readline = require('readline');

const operations = new Map([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
]);

async function main() {
  const lines = readline.createInterface({ input: process.stdin });
  let total = 0n;
  let pending = null;
  const prompt = () => process.stdout.write(pending ? `${total} ${pending} ` : `[${total}] operator? `);

  prompt();
  for await (const line of lines) {
    const text = line.trim();
    if (pending === null) {
      if (text === 'q') break;
      if (operations.has(text)) pending = text;
      else console.log('That is not an operator.');
    } else if (/^[+-]?\d+$/.test(text)) {
      total = operations.get(pending)(total, BigInt(text));
      pending = null;
      console.log(`Total: ${total}`);
    } else {
      console.log('That is not a whole number.');
    }
    prompt();
  }
  console.log(`Final total: ${total}`);
  lines.close();
  process.stdin.destroy();
}

main();
