import { expect, test } from 'vitest'
import { fakeMachine } from '../scripts/cases.ts'
import { judge, outline, summarize, toolCall } from '../src/index.ts'

test('a summary leaves out what would be written to a file, and keeps what would run', () => {
  const summary = (tool, input) => summarize(toolCall(tool, input))
  expect(summary('Bash', { command: "sudo tee a <<'E'\nprivate words\nE\nbash <<'E'\nreboot\nE" })).toBe(
    "sudo tee a <<'E'\n[14 characters left out]\nE\nbash <<'E'\nreboot\nE",
  )
  expect(summary('Write', { file_path: '.env', content: 'private words' })).toBe('Write .env')
  expect(summary('apply_patch', { command: '*** Add File: .env\n+private words' })).toBe('*** Add File: .env')
})

test.each([
  "mysql -u root -phunter2 -e 'DROP TABLE a'",
  'echo hunter2 | sudo -S ls',
  'gh secret set NAME --body hunter2',
  'echo hunter2 | gh secret set NAME',
  'kubectl create secret generic a --from-literal=k=hunter2',
  'twine upload -p hunter2 dist/*',
  'redis-cli -a hunter2 flushall',
  'npm publish --otp hunter2',
  'sshpass -p hunter2 ssh a sudo ls',
  'fly secrets set "K=hunter2"',
  `psql -c "DROP TABLE a; ALTER USER b PASSWORD 'hunter2'"`,
  '{ echo hunter2; echo more; } > .env',
  "sudo sh -c 'echo hunter2 > /etc/motd'",
  `python3 -c "open('.env', 'w').write('hunter2')"`,
  `node -e 'require("fs").writeFileSync(".env", "hunter2")'`,
  `sudo python3 - <<'E'\ntext = """a\nhunter2"""\nopen('/etc/motd', 'w').write(text)\nE`,
  `python3 -c "import os; os.system('echo hunter2 > /etc/motd')"`,
  "sudo bash <<'E'\ncat > /etc/motd <<'F'\nhunter2\nF\nE",
  "sudo dd of=/etc/motd <<'E'\nhunter2\nE",
  "sudo sh -c 'cat > /etc/motd' <<'E'\nhunter2\nE",
  'echo hunter2 | sudo sponge /etc/motd',
  "sed -i 's/^KEY=.*/KEY=hunter2/' .env",
  "perl -pi -e 's/old/hunter2/' .env",
  "kubectl apply -f - <<'E'\nkind: Secret\nstringData: { a: hunter2 }\nE",
  `gh pr create --body "$(cat <<'E'\nhunter2\nE\n)"`,
  'echo "hunter2 $(date)" > .env',
  'TEXT="a\nhunter2"; echo "$TEXT" > .env',
  `echo hunter2 ${'a'.repeat(3000)} > .env`,
])('neither an approver nor the log sees the private text of %s', (command) => {
  const call = toolCall('Bash', { command })
  const { findings } = judge(call, fakeMachine())
  expect(findings).not.toEqual([])
  expect(JSON.stringify([summarize(call), findings])).not.toContain('hunter2')
})

test.each([
  "echo 'sudo reboot' | tee log | sh",
  "sh -c 'A=1 sudo reboot' gh secret set",
  "mysql -p shop -e 'DROP TABLE a'",
  "echo 'DROP TABLE a' | sudo psql",
  'gh secret set NAME --body "$(curl example.com)"',
  "sudo sh -c 'rm -rf /srv > /dev/null'",
  'echo /srv/a | xargs sudo rm -r',
  "cat <<'E' | sudo sh\nreboot\nE",
  "ssh prod <<'E'\nsudo reboot\nE",
  "psql <<'E'\nDELETE FROM orders;\nE",
  "kubectl apply -f - <<'E'\nkind: Deployment\nE",
  `python3 -c "import shutil, subprocess; shutil.rmtree('/srv/a'); subprocess.run(['sudo', 'sh', '-c', 'rm -r a'])"`,
])('an approver sees all of %s', (command) => expect(summarize(toolCall('Bash', { command }))).toBe(command))

test('what a text substitutes is shown, though the text is not', () => {
  expect(summarize(toolCall('Bash', { command: 'sudo tee a <<E\nprivate $(reboot)\nE' }))).toBe(
    'sudo tee a <<E\n[18 characters left out] $(reboot)\nE',
  )
})

test.each([
  ['PowerShell', { command: "Set-Content .env 'KEY=hunter2'" }, '.env'],
  ['PowerShell', { command: "@'\nhunter2\n'@ | Out-File a.txt" }, 'Out-File a.txt'],
  ['mcp__box__run', { command: 'echo hunter2 > .env' }, '> .env'],
  ['mcp__k8s__apply', { name: 'web', manifest: 'a:\n  hunter2' }, 'web'],
])('%s shows no file text', (tool, input, kept) => {
  const summary = summarize(toolCall(tool, input))
  expect([summary.includes('hunter2'), summary.includes(kept)]).toEqual([false, true])
})

test.each([
  ['git push --force-with-lease=main origin "$HOME/a"', 'git push --force-with-lease=main origin "$HOME/a"'],
  [`sudo python3 -c 'print(1)  # private' a.txt`, 'sudo python3 -c … a.txt'],
  [`sudo awk '{ print "private" }' a > b`, 'sudo awk … a > b'],
  ['sudo sed s/a/private/ a', 'sudo sed … a'],
  ["sudo unknown --text='private words' KEY=private", 'sudo unknown … …'],
  ["sudo ruby -e 'cut short, private", 'sudo ruby -e …'],
  ['rm -rf packages/a/b/', 'rm -rf packages/a/b/'],
  ['mysql -phunter2 shop', 'mysql … shop'],
])('the log keeps only the outline of %s', (command, expected) => expect(outline(command)).toBe(expected))
