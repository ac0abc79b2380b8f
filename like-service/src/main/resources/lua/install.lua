-- Installs what was loaded for reads. It follows installing.lua, which names its keys and arguments.
local refused = refusal()
if refused then return refused end

install(own, 4, now())
return {}
