"""The how-to picture: a friendly face whose mouth is seen from the front, from the side and from below."""
