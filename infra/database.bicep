param name string
param location string
param size string

@secure()
param password string

resource server 'Microsoft.Sql/servers@2021-11-01' = {
  name: name
  location: location
  properties: {
    administratorLogin: 'daykeeper'
    administratorLoginPassword: password
    minimalTlsVersion: '1.2'
  }

  // By default a client inside Azure is redirected to a worker whose certificate FreeTDS refuses.
  resource policy 'connectionPolicies' = {
    name: 'default'
    properties: { connectionType: 'Proxy' }
  }

  // This range stands for Azure's own addresses. Flex Consumption has no fixed ones.
  resource fromAzure 'firewallRules' = {
    name: 'AllowAllWindowsAzureIps'
    properties: { startIpAddress: '0.0.0.0', endIpAddress: '0.0.0.0' }
  }

  // Not serverless: the five-minute timer would never let it pause.
  resource database 'databases' = {
    name: 'daykeeper'
    location: location
    sku: { name: size }
  }
}

output serverId string = server.id
