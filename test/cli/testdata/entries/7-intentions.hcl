Kind = "service-intentions"
Name = "*"
Sources = [
  { Name = "*", Action = "deny" },
  { Name = "monitor", Action = "allow", Description = "scrapes \"everything\"" },
]
