Kind     = "exported-services"
Name     = "default"
Services = [{ Name = "web-api", Consumers = [{ Peer = "partner" }] }]
