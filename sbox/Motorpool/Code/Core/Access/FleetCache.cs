using System.Diagnostics;

namespace Motorpool;

/// <summary>The fleet as Motorpool told it.</summary>
/// <param name="Page">The answer that completed it.</param>
/// <param name="Includes">The outbox's entries up to this number were settled by then.</param>
internal sealed record Snapshot(Fleet Fleet, FeedPage Page, long Includes, TimeSpan Skew);

/// <summary>
/// Keeps the fleet across restarts. Two files take turns, so a crash while writing one leaves the other.
/// </summary>
internal sealed class FleetCache(IPlatform platform)
{
    static readonly TimeSpan SaveAtMostEvery = TimeSpan.FromSeconds(2);

    readonly Stopwatch _sinceSave = new();
    readonly Trouble _trouble = new(platform, "Saving the fleet");
    long _serial;
    Snapshot? _unsaved;
    (Snapshot Snapshot, Task<bool> Task)? _saving;

    public Snapshot? Load()
    {
        if (Enumerable.Range(0, 2).Select(Read).MaxBy(file => file?.Serial) is not { } newest) return null;
        _serial = newest.Serial;
        return new(Fleet.Unknown.With(newest.Page), newest.Page, newest.Includes, newest.Skew);
    }

    public void Save(Snapshot snapshot) => _unsaved = snapshot;

    public void Tick()
    {
        if (_saving is { Task.IsCompleted: true } done) Collect(done.Snapshot, done.Task);
        if (_saving is not null || _unsaved is not { } snapshot) return;
        if (_sinceSave.IsRunning && _sinceSave.Elapsed < SaveAtMostEvery) return;

        var serial = _serial + 1;
        _sinceSave.Restart();
        _saving = (snapshot, platform.InBackground(() => Task.FromResult(Write(snapshot, serial))));
    }

    public void Close()
    {
        if (_saving is null && _unsaved is { } snapshot) _trouble.Try(() => Write(snapshot, _serial + 1));
    }

    public override string ToString() =>
        _unsaved is null ? "saved" : _trouble.Reason is { } reason ? $"not saved: {reason}" : "being saved";

    void Collect(Snapshot snapshot, Task<bool> task)
    {
        _saving = null;
        if (!task.IsCompletedSuccessfully)
        {
            // The serial stays, so the next try goes to the same file and spares the good one.
            _trouble.Note(task.Exception?.GetBaseException().Message ?? "It was interrupted.");
            return;
        }
        _trouble.Clear();
        _serial++;
        if (ReferenceEquals(_unsaved, snapshot)) _unsaved = null;
    }

    bool Write(Snapshot snapshot, long serial)
    {
        var whole = snapshot.Page with
        {
            Reset = true,
            Vehicles = snapshot.Fleet.Vehicles.Values.ToArray(),
            Groups = snapshot.Fleet.Groups.Values.ToArray(),
            Members = snapshot.Fleet.Memberships.ToArray(),
            Removed = [],
            RemovedGroups = [],
        };
        var contents = new Contents(serial, snapshot.Includes, snapshot.Skew, whole);
        platform.Folder.Overwrite(NameOf(serial), Wire.Write(contents));
        return true;
    }

    Contents? Read(int slot)
    {
        try
        {
            return platform.Folder.Read(NameOf(slot)) is { } json ? Wire.Read<Contents>(json) : null;
        }
        catch (Exception error)
        {
            platform.Warn($"{NameOf(slot)} is damaged, and was left aside. {error.Message}");
            return null;
        }
    }

    static string NameOf(long serial) => $"fleet-{serial % 2}.json";

    sealed record Contents(long Serial, long Includes, TimeSpan Skew, FeedPage Page);
}
