kind     = "terminating-gateway"
name     = "exit"
services = [{ name = "billing", ca_file = "/etc/ssl/ca.pem", sni = "billing.example.com" }]
