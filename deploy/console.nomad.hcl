# One console, with its database on a host volume. See docs/deployment.md for the variable and the volume that it needs.

variable "image" {
  description = "The image built from the Dockerfile, where the clients can pull it."
  type        = string
}

variable "nomad_addr" {
  description = "Nomad's API, as the task reaches it."
  type        = string
  default     = "https://$${attr.unique.network.ip-address}:4646"
}

variable "tls_server_name" {
  description = "A name in the certificate at that address: client.<region>.nomad or server.<region>.nomad."
  type        = string
  default     = "client.global.nomad"
}

job "nomad-acl-console" {
  group "console" {
    # More than one needs PostgreSQL in place of the volume.
    count = 1

    network {
      port "http" {
        to = 8080
      }
    }

    volume "data" {
      type   = "host"
      source = "nomad-acl-console"
    }

    service {
      name     = "nomad-acl-console"
      provider = "nomad"
      port     = "http"

      check {
        type     = "http"
        path     = "/actuator/health/readiness"
        interval = "10s"
        timeout  = "3s"
      }
    }

    task "console" {
      driver         = "docker"
      user           = "10001:10001"
      shutdown_delay = "5s"
      # Lets a running batch settle. A client's max_kill_timeout, 30s by default, caps it.
      kill_timeout = "60s"

      config {
        image    = var.image
        ports    = ["http"]
        cap_drop = ["all"]
      }

      volume_mount {
        volume      = "data"
        destination = "/data"
      }

      env {
        NOMAD_ADDR            = var.nomad_addr
        NOMAD_TLS_SERVER_NAME = var.tls_server_name
        NOMAD_TOKEN_FILE      = "/secrets/token"
        NOMAD_CACERT          = "/secrets/ca_cert"
        NOMAD_CLIENT_CERT     = "/secrets/client_cert"
        NOMAD_CLIENT_KEY      = "/secrets/client_key"
        CONSOLE_LOG_FORMAT    = "json"
      }

      # The console takes up a changed file by itself, so none restarts it.
      dynamic "template" {
        for_each = ["token", "ca_cert", "client_cert", "client_key"]

        content {
          data        = "{{ with nomadVar \"nomad/jobs/nomad-acl-console\" }}{{ .${template.value} }}{{ end }}"
          destination = "secrets/${template.value}"
          change_mode = "noop"
          perms       = "0400"
          uid         = 10001
          gid         = 10001
        }
      }

      resources {
        cpu    = 1000
        memory = 1024
      }
    }
  }
}
