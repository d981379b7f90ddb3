Kind = "service-splitter"
Name = "Web_API"
Splits = [
  { Weight = 33.33, ServiceSubset = "v1" },
  { Weight = 66.67, Service = "web-api" },
]
