"""The tournament service: entries, rounds and standings. It writes `tournaments`, and reads `audits`."""
