"""The HTTP shell: the door, sign-in, events, the OpenAI-compatible API and the web app's files."""
