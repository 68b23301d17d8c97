# Your login to the vendor's registry. Keep this file out of version control.
registry:
  url: ghcr.io
  gitopsChartsUrl: ghcr.io/stakater   # exactly this: with a longer path, every Application gets a 401
  username: "<your-username>"
  password: "<your-token>"            # a classic GitHub token with read:packages
  profile: distribution               # without it, every pull is denied
