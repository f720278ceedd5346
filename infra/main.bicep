targetScope = 'subscription'

@minLength(1)
@maxLength(64)
param name string

param location string

@description('Only production sends real mail.')
@allowed(['staging', 'production'])
param stage string = 'staging'

@description('Who hears that a timer has stopped.')
param alertAddress string = ''

@description('Bounds the bill and the connections to the database.')
@minValue(1)
param mostInstances int = 40

param databaseSize string = stage == 'production' ? 'S2' : 'S0'

@description('DAYKEEPER_ settings by name.')
param settings object = {}

@description('Those that belong in the vault.')
@secure()
param secretSettings object = {}

@description('The one in the vault, or on the first run a random one.')
@secure()
param databasePassword string

@description('Likewise.')
@secure()
param appPassword string

@description('Likewise.')
@secure()
param linkSecret string

@description('Lengthens the random secrets of the first run, which have only 15 characters.')
@secure()
param padding string = '${newGuid()}${newGuid()}${newGuid()}'

var unique = uniqueString(subscription().id, name)
var adminKey = length(databasePassword) < 32 ? '${databasePassword}${take(padding, 36)}' : databasePassword
var appKey = length(appPassword) < 32 ? '${appPassword}${substring(padding, 36, 36)}' : appPassword
var signingKey = length(linkSecret) < 16 ? '${linkSecret}${skip(padding, 72)}' : linkSecret
var databaseAddress = 'daykeeper-${unique}${environment().suffixes.sqlServerHostname}/daykeeper'

resource group 'Microsoft.Resources/resourceGroups@2024-03-01' = {
  name: 'rg-${name}'
  location: location
  tags: { 'azd-env-name': name }
}

module identity 'identity.bicep' = {
  name: 'identity'
  scope: group
  params: { name: 'daykeeper-${unique}', location: location }
}

module monitoring 'monitoring.bicep' = {
  name: 'monitoring'
  scope: group
  params: { name: 'daykeeper-${unique}', location: location, alertAddress: alertAddress }
}

module storage 'storage.bicep' = {
  name: 'storage'
  scope: group
  params: { name: 'daykeeper${unique}', location: location, app: identity.outputs.principalId }
}

module vault 'vault.bicep' = {
  name: 'vault'
  scope: group
  params: {
    name: 'daykeeper-${unique}'
    location: location
    app: identity.outputs.principalId
    appSecrets: union(secretSettings, {
      DAYKEEPER_DATABASE_URL: 'mssql+pymssql://daykeeper_app:${uriComponent(appKey)}@${databaseAddress}'
      DAYKEEPER_LINK_SECRET: signingKey
    })
    deployersSecrets: {
      'app-password': appKey
      'database-password': adminKey
      'database-admin-url': 'mssql+pymssql://daykeeper:${uriComponent(adminKey)}@${databaseAddress}'
    }
  }
}

// After the vault, so that no server has a password that was not kept.
module database 'database.bicep' = {
  name: 'database'
  scope: group
  params: {
    name: 'daykeeper-${unique}'
    location: location
    size: databaseSize
    password: adminKey
    isLocked: stage == 'production'
  }
  dependsOn: [vault]
}

// After the database, whose minutes let the vault's roles take effect.
module app 'app.bicep' = {
  name: 'app'
  scope: group
  params: {
    name: 'daykeeper-${unique}'
    location: location
    identity: identity.outputs.id
    mostInstances: mostInstances
    packages: storage.outputs.packages
    settings: union(settings, vault.outputs.references, {
      APPLICATIONINSIGHTS_CONNECTION_STRING: monitoring.outputs.connectionString
      AZURE_CLIENT_ID: identity.outputs.clientId
      AzureWebJobsStorage__accountName: storage.outputs.name
      AzureWebJobsStorage__clientId: identity.outputs.clientId
      AzureWebJobsStorage__credential: 'managedidentity'
      // The app keeps the vault's old secrets for up to a day, unless one of its settings changes.
      DEPLOYMENT: deployment().name
      DAYKEEPER_ENV: stage
      DAYKEEPER_PRODUCTION_SITE: stage == 'production' ? 'daykeeper-${unique}' : ''
    })
  }
  dependsOn: [database]
}

output AZURE_RESOURCE_GROUP string = group.name
output AZURE_TENANT_ID string = tenant().tenantId
output AZURE_KEY_VAULT_NAME string = vault.outputs.name
output APP_ID string = app.outputs.id
output APP_URL string = app.outputs.url
output APP_PRINCIPAL_ID string = identity.outputs.principalId
output DATABASE_SERVER_ID string = database.outputs.serverId
