"""Examining and hardening problems on other machines."""
