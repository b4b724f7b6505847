"""One folder for each capability. `kith.app.features` lists them."""
