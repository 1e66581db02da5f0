-- Arguments: a file of "token<TAB>body" lines, a name for this run, and "settle" to settle each lease.
local templates, leases, run, turn, sent = {}, {}, nil, 0, 0

local function head(path, token, length)
  return "POST " .. path .. " HTTP/1.1\r\nHost: " .. wrk.host .. "\r\nContent-Type: application/json\r\n"
    .. (token == "" and "" or "Authorization: Bearer " .. token .. "\r\n") .. "Content-Length: " .. length .. "\r\n\r\n"
end

local function unique()
  sent = sent + 1
  return string.format("%08x-%s-%010d", math.random(0, 0x7fffffff), run, sent)
end

function init(args)
  run = args[2]
  math.randomseed(tonumber(run, 16))
  for line in io.lines(args[1]) do
    local token, body = line:match("^(.-)\t(.*)$")
    local parts = {}
    for part in (body .. "<unique>"):gmatch("(.-)<unique>") do parts[#parts + 1] = part end
    parts[1] = head(wrk.path, token, #(body:gsub("<unique>", unique))) .. parts[1]
    templates[#templates + 1] = { token = token, parts = parts }
  end
  -- Without this function wrk does not read the bodies at all.
  if args[3] ~= "settle" then response = nil end
end

function response(status, headers, body)
  local id, lease = body:match('"id":"(act_%w+)".-"token":"(.-)"')
  if id then leases[#leases + 1] = { id, lease } end
end

function request()
  local lease = table.remove(leases)
  if lease then
    local body = '{"lease":"' .. lease[2] .. '","outcome":"succeeded"}'
    return head("/v1/actions/" .. lease[1] .. "/settle", templates[1].token, #body) .. body
  end
  turn = turn % #templates + 1
  local parts = templates[turn].parts
  local pieces = { parts[1] }
  for index = 2, #parts do pieces[index] = unique() .. parts[index] end
  return table.concat(pieces)
end

function done(summary, latency)
  local succeeded = summary.requests - summary.errors.status
  io.write(string.format("[%d,%d,%d,%d]\n", succeeded, summary.duration, latency:percentile(50), latency:percentile(99)))
end
