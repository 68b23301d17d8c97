# Secrets to create before anything else. Values are plain text, not base64.
# Keep this file out of version control.
secrets:
  # For `seal.type: static`. Store the key offline first: without it, all data is lost.
  # - name: openbao-unseal-key
  #   namespace: stakater-openbao
  #   data:
  #     current: "the output of: openssl rand -base64 32"
