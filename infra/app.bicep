param name string
param location string
param identity string
param mostInstances int
param settings object

@description('The container from which the app runs.')
param packages string

var python = trim(loadTextContent('python-version'))

resource plan 'Microsoft.Web/serverfarms@2023-12-01' = {
  name: name
  location: location
  kind: 'functionapp'
  sku: { name: 'FC1', tier: 'FlexConsumption' }
  properties: { reserved: true }
}

resource app 'Microsoft.Web/sites@2023-12-01' = {
  name: name
  location: location
  kind: 'functionapp,linux'
  tags: { 'azd-service-name': 'app' }
  identity: {
    type: 'UserAssigned'
    userAssignedIdentities: { '${identity}': {} }
  }
  properties: {
    serverFarmId: plan.id
    httpsOnly: true
    keyVaultReferenceIdentity: identity
    siteConfig: { minTlsVersion: '1.2' }
    functionAppConfig: {
      runtime: { name: 'python', version: python }
      deployment: {
        storage: {
          type: 'blobContainer'
          value: packages
          authentication: { type: 'UserAssignedIdentity', userAssignedIdentityResourceId: identity }
        }
      }
      scaleAndConcurrency: {
        instanceMemoryMB: 2048
        maximumInstanceCount: mostInstances
        // Python's default is one, so that a page and its stylesheet would need two instances.
        triggers: { http: { perInstanceConcurrency: 4 } }
      }
    }
  }
}

var url = 'https://${app.properties.defaultHostName}'

resource appSettings 'Microsoft.Web/sites/config@2023-12-01' = {
  parent: app
  name: 'appsettings'
  properties: union({ DAYKEEPER_BASE_URL: url, PYTHON_THREADPOOL_THREAD_COUNT: '8' }, settings)
}

output id string = app.id
output url string = url
