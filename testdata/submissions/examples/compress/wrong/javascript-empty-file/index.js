const fs = require('fs');

const args = process.argv.slice(2);
if (args.length !== 2) {
  console.error('Two file names, please');
  process.exit(1);
}

try {
  const data = fs.readFileSync(args[0]);
  const out = [];
  let current = data[0];
  let count = 1;
  for (let i = 1; i < data.length; i++) {
    if (data[i] === current && count < 255) {
      count++;
    } else {
      out.push(count, current);
      current = data[i];
      count = 1;
    }
  }
  out.push(count, current);
  fs.writeFileSync(args[1], Buffer.from(out));
} catch (err) {
  console.error(err.message);
  process.exit(1);
}
