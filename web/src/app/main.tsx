// Starts the app.
import "@/ui/base.css";
