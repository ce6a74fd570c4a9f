// Runs Hydro's own importer and config parser on an archive, and prints the problems that they make of it.
// Usage: node hydro_import.js NODE_MODULES ARCHIVE
const fs = require('fs');
const path = require('path');

const [modules, archive] = process.argv.slice(2).map((given) => fs.realpathSync(given));
const load = require('module').createRequire(path.join(modules, 'here.js'));
const source = (name) => path.join(modules, 'hydrooj', 'src', `${name}.ts`);

load('@hydrooj/register');
global.Hydro = { model: {}, lib: {} };

// Everything that would reach the database is replaced; what the importer hands over is kept in `problems`.
const problems = [];
const byId = (id) => problems[id - 1];
const replacements = {
  'service/db': {}, 'service/bus': {}, 'model/builtin': {}, 'model/document': {}, 'model/domain': {}, 'model/storage': {},
  'model/solution': {},
  'model/record': { add: async (domain, id, user, language) => byId(id).submitted.push(language) },
  'model/system': { get: () => undefined },
  error: { ValidationError: Error },
};
for (const [name, exports] of Object.entries(replacements)) {
  require.cache[source(name)] = { id: source(name), filename: source(name), loaded: true, exports };
}
const model = load(source('model/problem')).default;
Object.assign(model, {
  get: async () => null,
  add: async (domain, pid, title, content) => problems.push({ pid, title, content, files: {}, submitted: [] }),
  addTestdata: async (domain, id, name, location) => { byId(id).files[name] = location; },
  addAdditionalFile: async () => {},
});

async function resolve(problem) {
  const existing = (name) => {
    if (!problem.files[name]) throw new Error(`${problem.pid} lacks ${name}`);
    return name;
  };
  const written = load('js-yaml').load(fs.readFileSync(problem.files['config.yaml'], 'utf8'));
  const config = await load('@hydrooj/utils/lib/cases').default(written, existing);
  const subtasks = load('@hydrooj/utils/lib/utils').normalizeSubtasks(config.subtasks, existing, config.time, config.memory);
  return { ...problem, config, subtasks };
}

async function main() {
  const messages = [];
  await model.import('system', archive, { progress: (message) => messages.push(message) });
  console.log(JSON.stringify({ messages, problems: await Promise.all(problems.map(resolve)) }));
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
