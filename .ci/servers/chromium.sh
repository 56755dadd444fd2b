# The console's tests start the browser themselves, through Playwright, which runs on Node.js.
packages=(chromium nodejs)
