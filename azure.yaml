name: daykeeper
requiredVersions:
  azd: ">= 1.25.0"

services:
  app:
    project: .
    language: python
    host: function
    # The package hook builds this, since a remote build may use another Python than the app's.
    dist: dist/app
    remoteBuild: false

hooks:
  preprovision:
    run: infra/hooks/configure.py
    interactive: true
  prepackage:
    run: infra/hooks/package.py
  predeploy:
    run: infra/hooks/migrate.py
    interactive: true
  postdeploy:
    run: infra/hooks/verify.py
    interactive: true
