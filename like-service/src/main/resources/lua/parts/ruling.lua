-- The parts of write.lua about items' rules. RuleTexts.java has their text.
-- ARGV[last two]  1 if the type takes only registered items; 1 if an owner may like their own item
local registered, self_likes = ARGV[#ARGV - 1] == '1', ARGV[#ARGV] == '1'

-- The rules of the items in these arguments that have one, by item.
local function read_rules(first, last)
  local by_item = {}
  for i, rule in ipairs(add_rules({}, first, last)) do
    if rule ~= 0 then by_item[ARGV[first + i - 1]] = rule end
  end
  return by_item
end

-- A user's click needs an open item that is not their own. Nobody adds a like to an id that has been merged.
local function is_ruled_out(rule, user, action)
  local liked, by_user = string.byte(action) == 43, string.byte(action, 2) == 117 -- '+', 'u'
  if not rule then return by_user and registered end
  local state, owner = string.match(rule, '^(.),([^,]*)')
  if by_user then return state ~= 'o' or (liked and owner == user and not self_likes) end
  return liked and (state == 'g' or state == 'm')
end

-- The argument is the rule that the item must still have, a space, and the action with the new one.
local function set_rule(rule_of, item, owner, argument)
  local expected, action = string.match(argument, '^(%S+) (%S+)$')
  local rule = string.match(action, ';t=([^;]*)')
  if (rule_of[item] or '0') ~= expected then return RULED end
  if rule == expected then return NO end
  redis.call('HSET', rules, item, rule)
  rule_of[item] = rule
  stamp(item, time)
  note(item, owner, action)
  return YES
end
