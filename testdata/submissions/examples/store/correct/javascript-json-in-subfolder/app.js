'use strict';
const fs = require('fs');

const FILE = 'data/entries.json';
const entries = new Map(fs.existsSync(FILE) ? JSON.parse(fs.readFileSync(FILE, 'utf8')) : []);

const say = (line) => process.stdout.write(`${line}\n`);
const fail = (code, message) => {
  process.stderr.write(message);
  process.exitCode = code;
};
const save = () => {
  fs.mkdirSync('data', { recursive: true });
  fs.writeFileSync(FILE, JSON.stringify([...entries], null, 2));
};
const byCode = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

const commands = new Map([
  ['set', (key, value) => { entries.set(key, value); save(); }],
  ['get', (key) => (entries.has(key) ? say(entries.get(key)) : fail(255, `${key}?\n`))],
  ['delete', (key) => (entries.delete(key) ? save() : fail(254, `${key}?\n`))],
  ['keys', () => [...entries.keys()].sort(byCode).forEach(say)],
]);

const [name, ...rest] = process.argv.slice(2);
const command = commands.get(name);
if (command && command.length === rest.length) {
  command(...rest);
} else {
  fail(2, "Sorry, I don't understand that.\n");
}
