/** Those that spreadsheets save in, for a person to choose from. The reader takes any name in the Encoding Standard. */
export const ENCODINGS = [
  { value: "utf-8", label: "UTF-8" },
  { value: "windows-1252", label: "Western European (Windows-1252)" },
  { value: "windows-1250", label: "Central European (Windows-1250)" },
  { value: "windows-1251", label: "Cyrillic (Windows-1251)" },
  { value: "windows-1253", label: "Greek (Windows-1253)" },
  { value: "windows-1254", label: "Turkish (Windows-1254)" },
  { value: "windows-1257", label: "Baltic (Windows-1257)" },
  { value: "macintosh", label: "Mac Roman" },
  { value: "shift_jis", label: "Japanese (Shift JIS)" },
  { value: "gbk", label: "Simplified Chinese (GBK)" },
  { value: "big5", label: "Traditional Chinese (Big5)" },
  { value: "euc-kr", label: "Korean (EUC-KR)" },
  { value: "utf-16le", label: "UTF-16" },
];
