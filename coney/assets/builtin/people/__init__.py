"""The built-in fighters: their bodies, clothes, gangs and every clip that they play."""
