// The public sign-in page. It shares styles and the request layer with the app, and nothing else.
import "@/ui/base.css";
import "./signin.css";
