// Last of all, since the editor uses what the other scripts define.

const editor = startEditor();
startDownloads();
