"""What tests run Kith with: a scratch home, a scripted model and a stand-in hub."""
