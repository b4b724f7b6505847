// Applies the last theme used before anything is drawn, so that no page flashes the other one.
document.documentElement.dataset.theme = localStorage.getItem("kith.theme") ?? "night";
