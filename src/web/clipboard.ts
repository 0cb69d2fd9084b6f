/** A page from another machine, without HTTPS, has no `navigator.clipboard`. The older command works everywhere. */
export function copyText(text: string): void {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  if (navigator.clipboard) return void navigator.clipboard.writeText(text);
  document.addEventListener('copy', supply);
  document.execCommand('copy');
  document.removeEventListener('copy', supply);
}
