const fs = require('fs');

const db = Object.create(null);
if (fs.existsSync('db.json')) {
  Object.assign(db, JSON.parse(fs.readFileSync('db.json', 'utf8')));
}
const args = process.argv.slice(2);
const [cmd, key, value] = args;

function requireKey() {
  if (!db[key]) {
    console.error('Not found: ' + key);
    process.exit(1);
  }
}

if (cmd === 'set' && args.length === 3) {
  db[key] = value;
  fs.writeFileSync('db.json', JSON.stringify(db));
} else if (cmd === 'get' && args.length === 2) {
  requireKey();
  console.log(db[key]);
} else if (cmd === 'delete' && args.length === 2) {
  requireKey();
  delete db[key];
  fs.writeFileSync('db.json', JSON.stringify(db));
} else if (cmd === 'keys' && args.length === 1) {
  for (const k of Object.keys(db).sort()) console.log(k);
} else {
  console.error('Usage: set|get|delete|keys');
  process.exit(2);
}
