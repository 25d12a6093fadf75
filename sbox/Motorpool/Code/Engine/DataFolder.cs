using System.IO;
using System.Text;
using Sandbox;

namespace Motorpool;

internal sealed class DataFolder(string folder) : IFolder
{
    // Kept, because FileSystem.Data depends on a context that a worker thread may not have.
    readonly BaseFileSystem _files = FileSystem.Data;

    public IEnumerable<string> Find(string pattern) => _files.FindFile(folder, pattern);

    public string? Read(string name) => _files.ReadAllText(PathOf(name));

    public void Overwrite(string name, string text) => _files.WriteAllText(PathOf(name), text);

    public void Append(string name, string text)
    {
        var bytes = Encoding.UTF8.GetBytes(text);
        using var stream = _files.OpenWrite(PathOf(name), FileMode.Append);
        stream.Write(bytes, 0, bytes.Length);
    }

    public void Delete(string name) => _files.DeleteFile(PathOf(name));

    string PathOf(string name) => $"{folder}/{name}";
}
