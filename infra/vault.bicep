param name string
param location string

@description('The app, and then whoever deploys it.')
param readers array

@description('By setting: DAYKEEPER_LINK_SECRET is kept as link-secret.')
@secure()
param secrets object

var secretsUser = '4633458b-17de-408a-b874-0445c86b69e6'
var names = objectKeys(secrets)

func inVault(setting string) string => toLower(replace(replace(setting, 'DAYKEEPER_', ''), '_', '-'))

resource vault 'Microsoft.KeyVault/vaults@2023-07-01' = {
  name: name
  location: location
  properties: {
    tenantId: tenant().tenantId
    sku: { family: 'A', name: 'standard' }
    enableRbacAuthorization: true
  }
}

resource kept 'Microsoft.KeyVault/vaults/secrets@2023-07-01' = [
  for setting in names: {
    parent: vault
    name: inVault(setting)
    properties: { value: secrets[setting] }
  }
]

resource access 'Microsoft.Authorization/roleAssignments@2022-04-01' = [
  for (reader, place) in readers: {
    name: guid(vault.id, reader, secretsUser)
    scope: vault
    properties: {
      principalId: reader
      // Saying so spares the wait for a new identity to replicate.
      principalType: place == 0 ? 'ServicePrincipal' : null
      roleDefinitionId: subscriptionResourceId('Microsoft.Authorization/roleDefinitions', secretsUser)
    }
  }
]

output name string = vault.name
output endpoint string = vault.properties.vaultUri

// The app has the password inside its database's URL.
output references object = toObject(
  #disable-next-line outputs-should-not-contain-secrets // Their names, not their values.
  filter(names, setting => setting != 'DAYKEEPER_DATABASE_PASSWORD'),
  setting => setting,
  setting => '@Microsoft.KeyVault(VaultName=${name};SecretName=${inVault(setting)})'
)
