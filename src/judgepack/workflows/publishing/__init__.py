"""A build's last stage: documents and archives, and their appearance under out/."""
