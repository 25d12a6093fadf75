namespace Motorpool;

/// <summary>
/// The outbox on disk: a file for each day, with a line for each change and each later step of it. Lines are only
/// ever appended, so a crash can damage nothing but the one being written.
/// </summary>
internal sealed class Journal(IPlatform platform)
{
    readonly List<string> _files = platform.Folder.Find("outbox-*.jsonl").Order(StringComparer.Ordinal).ToList();
    readonly Queue<(string File, string Text)> _unwritten = new();
    readonly Schedule _retries = new(platform, "Writing the outbox");
    readonly Trouble _deletions = new(platform, "Deleting an old outbox file");

    public string? Problem => _retries.Failures > 0 ? _retries.ToString() : null;

    public IEnumerable<OutboxEntry> Load()
    {
        var entries = new Dictionary<long, OutboxEntry>();
        foreach (var file in _files)
        {
            foreach (var text in (platform.Folder.Read(file) ?? "").Split('\n').Where(text => text.Trim() != ""))
            {
                if (Wire.ReadOrNull<Line>(text) is not { } line)
                    platform.Warn($"A damaged line in {file} was skipped.");
                else if (line.Change is not null)
                    entries[line.Number] = new(line.Number, line.Change, line.Progress, file);
                else if (entries.TryGetValue(line.Number, out var entry)) entry.Progress = line.Progress;
            }
        }
        return entries.Values.OrderBy(entry => entry.Number);
    }

    public OutboxEntry Add(long number, Change change, Progress progress)
    {
        // Files are read in the order of their names, so a clock that goes back stays in the latest.
        var today = FormattableString.Invariant($"outbox-{progress.At.UtcDateTime:yyyy-MM-dd}.jsonl");
        if (_files.Count == 0 || string.CompareOrdinal(today, _files[^1]) > 0) _files.Add(today);
        Append(new[] { new Line(number, progress, change) });
        return new(number, change, progress, _files[^1]);
    }

    public void Update(IEnumerable<OutboxEntry> entries) =>
        Append(entries.Select(entry => new Line(entry.Number, entry.Progress)));

    /// <summary>Deletes the files before the one that holds the oldest entry, or all where there is none.</summary>
    public void KeepFrom(OutboxEntry? oldest)
    {
        while (_unwritten.Count == 0 && _files.Count > 0 && _files[0] != oldest?.File)
        {
            if (!_deletions.Try(() => platform.Folder.Delete(_files[0]))) return;
            _files.RemoveAt(0);
        }
    }

    public void Tick()
    {
        if (_unwritten.Count > 0 && _retries.IsDue) Flush();
    }

    void Append(IEnumerable<Line> lines)
    {
        // The line break comes first, to part this line from one that was cut short.
        var text = string.Concat(lines.Select(line => "\n" + Wire.Write(line)));
        if (text == "") return;
        _unwritten.Enqueue((_files[^1], text));
        Flush();
    }

    void Flush()
    {
        try
        {
            for (; _unwritten.TryPeek(out var next); _unwritten.Dequeue()) platform.Folder.Append(next.File, next.Text);
            _retries.Succeeded(TimeSpan.Zero);
        }
        catch (Exception error)
        {
            _retries.Failed(new(error.Message));
        }
    }

    sealed record Line(long Number, Progress Progress, Change? Change = null);
}
